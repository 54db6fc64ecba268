package main

var assembly = avx2Kernels
