cmake_minimum_required(VERSION 3.20)
project(Mali VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An LLVM backend for Arm Mali Bifrost and Valhall GPUs")

# Inside another project, only the libraries and tools are wanted.
string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${PROJECT_SOURCE_DIR} is_top_level)
option(MALI_INCLUDE_TESTS "Build the tests and the examples" ${is_top_level})
option(MALI_INSTALL "Add the install rules" ${is_top_level})
if(is_top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(MaliLLVM)

add_subdirectory(lib/Target/Mali)
add_subdirectory(lib/SPIRV)
add_subdirectory(lib/OpenCL)
add_subdirectory(lib/Compiler)
add_subdirectory(lib/CAPI)
add_subdirectory(lib/Simulator)
add_subdirectory(tools/plugin)
add_subdirectory(tools/malic)
add_subdirectory(tools/mali-sim)

include(MaliPackage)
if(MALI_INCLUDE_TESTS)
  add_subdirectory(tools/mali-fuzz)
  add_subdirectory(examples)
  add_subdirectory(test)
endif()
include(MaliPrecompile)
