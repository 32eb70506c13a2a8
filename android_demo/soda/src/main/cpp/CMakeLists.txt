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
  target_compile_options(soda_jni PRIVATE -fno-asynchronous-unwind-tables -fno-unwind-tables -fomit-frame-pointer -fno-plt -fno-ident)
  if(ANDROID_ABI STREQUAL "arm64-v8a")
    # The library is under 1 MB, so one instruction reaches any address. Code for big cores keeps fewer values on the stack.
    target_compile_options(soda_jni PRIVATE -flto -mcmodel=tiny -mtune=cortex-a76)
    target_link_options(soda_jni PRIVATE -flto -Wl,-mllvm,-machine-outliner-reruns=2,-mllvm,-tail-merge-size=1)
  elseif(ANDROID_ABI STREQUAL "x86_64")
    # x86 code is the largest, and runs on emulators and Chromebooks, which have speed to spare. It gives up a tenth.
    target_compile_options(soda_jni PRIVATE
      -Oz -fno-jump-tables -mllvm=-disable-lsr -mllvm=-disable-machine-licm -mllvm=-enable-gvn-memdep=false
      -mllvm=-disable-block-placement -mllvm=-tail-merge-size=1)
  endif()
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
