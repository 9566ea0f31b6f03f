# What every target is compiled with.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The file of src/base/system/ that this build takes, and what that file links.
set(fewest_system_libraries "")
if(WIN32)
  set(fewest_system windows)
elseif(CMAKE_SYSTEM_NAME STREQUAL WASI)
  set(fewest_system wasi)
else()
  set(fewest_system posix)
  find_package(Threads REQUIRED)
  set(fewest_system_libraries Threads::Threads m)
endif()

if(FEWEST_SANITIZE)
  add_compile_options(-fsanitize=${FEWEST_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FEWEST_SANITIZE})
  add_compile_definitions(FW_SANITIZED)
endif()

# The instruction sets that this build has kernels for, beside portable C, and the flags of each.
set(fewest_avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
# Loops that the compiler vectorises are often short, and would lose by 512-bit vectors.
set(fewest_avx512_flags ${fewest_avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl
                        -mprefer-vector-width=256)
if(FEWEST_PORTABLE)
  set(fewest_instruction_sets "")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(fewest_instruction_sets avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  set(fewest_instruction_sets neon)
endif()

# On Windows, GCC spills vectors with aligned moves to a stack that it does not align for them (its
# bug 54412). An assembler of binutils 2.38 or later can make every such move an unaligned one.
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU AND "avx2" IN_LIST fewest_instruction_sets)
  include(CheckCCompilerFlag)
  set(unaligned_moves -Wa,-muse-unaligned-vector-move)
  check_c_compiler_flag(${unaligned_moves} FEWEST_HAVE_UNALIGNED_MOVES)
  if(FEWEST_HAVE_UNALIGNED_MOVES)
    list(APPEND fewest_avx2_flags ${unaligned_moves})
    list(APPEND fewest_avx512_flags ${unaligned_moves})
  else()
    message(STATUS "Leaving out the AVX kernels, which on Windows need binutils 2.38 or later")
    set(fewest_instruction_sets "")
  endif()
endif()

# Lets a target use the private headers. Floating-point operations are never fused, so that every
# instruction set gives the same answer.
function(fewest_internal target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include
                                               ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
  target_compile_options(${target} PRIVATE -Wall -Wextra -ffp-contract=off -fno-math-errno)
endfunction()

# The same, with the warnings that the product's own source is held to.
function(fewest_strict target)
  fewest_internal(${target})
  target_compile_options(${target} PRIVATE -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                         -Wmissing-prototypes -Wvla $<$<BOOL:${FEWEST_WERROR}>:-Werror>)
  if(MINGW) # its isnan names the float function even for a double, in a branch that is not taken
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()
