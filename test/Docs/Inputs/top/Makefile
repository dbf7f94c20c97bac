all:
	$(NVCC) -c src/solver.cu
