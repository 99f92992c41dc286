# In an ordinary build the parsers are not instrumented, so libFuzzer mutates
# its seeds blindly. utils/fuzz-parsers.sh makes a build that guides it.

include(CheckCXXSourceCompiles)
include(CMakePushCheckState)
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer)
check_cxx_source_compiles([[
  extern "C" int LLVMFuzzerTestOneInput(const char *, unsigned long) {
    return 0;
  }]] MALI_HAVE_LIBFUZZER)
cmake_pop_check_state()
if(NOT MALI_HAVE_LIBFUZZER)
  return()
endif()

add_executable(mali-fuzz mali-fuzz.cpp)
llvm_update_compile_flags(mali-fuzz)
target_compile_options(mali-fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(mali-fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(mali-fuzz PRIVATE
  LLVMMaliAsmParser MaliSimulator MaliSPIRV LLVM)
