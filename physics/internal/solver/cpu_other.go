//go:build !amd64

package solver

func fastest() *kernels { return &portable }
