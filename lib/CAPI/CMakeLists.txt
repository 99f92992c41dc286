# Only the C functions are exported, so a process may hold another LLVM too.
function(add_c_library target name source)
  add_library(${target} SHARED ${source})
  llvm_update_compile_flags(${target})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    INSTALL_RPATH $ORIGIN
    LINK_DEPENDS ${exports})
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
  target_include_directories(${target}
    PRIVATE ${MALI_TARGET_INCLUDE_DIRS}
    INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
              $<INSTALL_INTERFACE:include>)
endfunction()

add_c_library(MaliCObject malic-object Object.cpp)
target_link_libraries(MaliCObject PRIVATE LLVMMaliUtils)
mali_link_llvm(MaliCObject BinaryFormat Object)

add_c_library(MaliC malic Compiler.cpp)
target_link_libraries(MaliC PUBLIC MaliCObject PRIVATE MaliCompiler)
target_compile_definitions(MaliC PRIVATE
  MALI_LINK_LLVM_STATIC=$<BOOL:${MALI_LINK_LLVM_STATIC}>)
mali_link_llvm(MaliC ${MALI_COMPILER_COMPONENTS})
