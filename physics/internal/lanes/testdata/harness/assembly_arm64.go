package main

var assembly = neonKernels
