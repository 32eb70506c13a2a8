# The library that the Dart code opens. Flutter builds this for Android, Linux and Windows, and plain CMake for tests.
cmake_minimum_required(VERSION 3.14)
project(soda_nlu_library LANGUAGES C)

# Flutter reaches a plugin through a link, and on Windows ".." would not leave it for the repository, where the core is.
get_filename_component(PLUGIN "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
if(IS_SYMLINK "${PLUGIN}")
  file(READ_SYMLINK "${PLUGIN}" PLUGIN)
  file(TO_CMAKE_PATH "${PLUGIN}" PLUGIN)
  string(REGEX REPLACE "^//\\?/" "" PLUGIN "${PLUGIN}")  # the mark of a long path on Windows
endif()

add_library(soda_nlu SHARED "${PLUGIN}/src/soda_nlu.c")
set_target_properties(soda_nlu PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)

if(WIN32)
  target_compile_definitions(soda_nlu PRIVATE "SODA_API=__declspec(dllexport)")
endif()
if(MSVC)
  target_compile_options(soda_nlu PRIVATE /utf-8)
else()
  # Optimized in debug builds too. The engine gives the same bits everywhere only if no multiply and add are fused.
  target_compile_options(soda_nlu PRIVATE -Os -ffp-contract=off -fno-trapping-math)
endif()
if(ANDROID)
  target_link_options(soda_nlu PRIVATE -Wl,-z,max-page-size=16384)
endif()
