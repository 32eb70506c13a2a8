# libsoda_jni: the core and its JNI binding. Gradle builds this with the NDK; plain CMake builds it for a desktop JVM.
cmake_minimum_required(VERSION 3.22)
project(soda_jni C)

get_filename_component(CORE "${CMAKE_CURRENT_SOURCE_DIR}/../../../../../soda/core" ABSOLUTE)

add_library(soda_jni SHARED jni.c "${CORE}/soda.c")
set_target_properties(soda_jni PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_include_directories(soda_jni PRIVATE "${CORE}")
target_compile_definitions(soda_jni PRIVATE "SODA_API=")
# Optimized in debug builds too. The engine gives the same bits everywhere only if no multiply and add are fused.
target_compile_options(soda_jni PRIVATE -Os -ffp-contract=off -fno-trapping-math -ffunction-sections -fdata-sections)

if(ANDROID)
  # Nothing is ever thrown through the core, so it needs no unwind tables.
  target_compile_options(soda_jni PRIVATE -fno-asynchronous-unwind-tables -fno-unwind-tables -momit-leaf-frame-pointer)
  target_link_options(soda_jni PRIVATE -Wl,--gc-sections,--icf=all,-O2 -Wl,-z,max-page-size=16384)
  if(ANDROID_ABI MATCHES "^arm")
    target_link_options(soda_jni PRIVATE -Wl,--pack-dyn-relocs=android)  # read since Android 6
  endif()
else()
  find_package(JNI QUIET)  # a headless JDK lacks AWT, and so counts as not found, but only the headers are needed
  if(NOT JAVA_INCLUDE_PATH)
    message(FATAL_ERROR "jni.h was not found. Set JAVA_HOME to a JDK.")
  endif()
  target_include_directories(soda_jni SYSTEM PRIVATE "${JAVA_INCLUDE_PATH}" "${JAVA_INCLUDE_PATH2}")
endif()
