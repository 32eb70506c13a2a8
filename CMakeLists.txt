# The core as a C library. In another project:
#   add_subdirectory(soda)
#   target_link_libraries(app PRIVATE soda::soda)
cmake_minimum_required(VERSION 3.21)
project(soda LANGUAGES C)

option(SODA_RESOLVE "Resolve numbers, durations, dates and times" ON)
option(SODA_EXAMPLES "Build the example" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_library(soda soda/core/soda.c)
add_library(soda::soda ALIAS soda)
set_target_properties(soda PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden PUBLIC_HEADER soda/core/soda.h)

# Only soda.h is public. The other headers have names that an app may use too.
configure_file(soda/core/soda.h include/soda.h COPYONLY)
target_include_directories(soda INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include> $<INSTALL_INTERFACE:include>)

if(NOT MSVC)
  target_compile_options(soda PRIVATE -ffp-contract=off -fno-trapping-math)
endif()
if(WIN32 AND BUILD_SHARED_LIBS)
  target_compile_definitions(soda PRIVATE "SODA_API=__declspec(dllexport)")
endif()
if(NOT SODA_RESOLVE)
  target_compile_definitions(soda PRIVATE SODA_NO_RESOLVE)
endif()

if(SODA_EXAMPLES)
  add_executable(parse examples/parse.c)
  target_link_libraries(parse PRIVATE soda::soda)
endif()

install(TARGETS soda EXPORT soda)
install(EXPORT soda NAMESPACE soda:: FILE soda-config.cmake DESTINATION lib/cmake/soda)
