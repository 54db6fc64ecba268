module github.com/heftsim/heft

go 1.26
