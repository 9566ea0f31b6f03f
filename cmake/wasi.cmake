# Cross-compiles to WebAssembly with clang and wasi-libc, for the playground.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# Without WebAssembly's vectors, the portable kernels would be unrolled to three times the size.
set(CMAKE_C_FLAGS_INIT -msimd128)
