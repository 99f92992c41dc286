cmake_minimum_required(VERSION 3.20)
project(Mali VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An LLVM backend for Arm Mali Bifrost and Valhall GPUs")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(MaliLLVM)

add_subdirectory(lib/Target/Mali)
add_subdirectory(lib/SPIRV)
add_subdirectory(lib/OpenCL)
add_subdirectory(lib/Compiler)
add_subdirectory(lib/Simulator)
add_subdirectory(tools/plugin)
add_subdirectory(tools/malic)
add_subdirectory(tools/mali-sim)
add_subdirectory(test)

include(MaliPrecompile)
