"""What kernels are written with: pointers, structs, vectors, and how they are compiled."""
