/* Stands in for Android's libc, libm, libdl and liblog on x86-64 Linux, so that an APK's own x86_64 libraries load in a
 * desktop JVM unchanged. forwarded.h names the functions that glibc has with the same meaning; here are the others. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Android's libraries ask for the version LIBC of each name. This file's own calls still reach glibc's. */
#define EXPORT(name) __asm__(".symver bionic_" #name ", " #name "@LIBC");

static void *in_glibc(const char *name) {
  void *function = dlsym(dlopen("libm.so.6", RTLD_NOW), name); /* libm depends on libc, so both are searched */
  if (!function) {
    fprintf(stderr, "glibc has no %s. Write it in bionic.c.\n", name);
    abort();
  }
  return function;
}

#define FORWARD(name)                                                                                     \
  __attribute__((visibility("hidden"))) void *glibc_##name;                                               \
  __attribute__((constructor)) static void find_##name(void) { glibc_##name = in_glibc(#name); }          \
  __asm__(".pushsection .text\n.globl bionic_" #name "\n.type bionic_" #name ", @function\nbionic_" #name \
          ": jmp *glibc_" #name "(%rip)\n.popsection");                                                   \
  EXPORT(name)
#include "forwarded.h"

/* Android's standard streams are an array of its own FILE. Whatever goes to them goes to standard error here. */
char bionic___sF[3 * 152];
EXPORT(__sF)

static FILE *stream(void *file) {
  return (char *)file >= bionic___sF && (char *)file < bionic___sF + sizeof bionic___sF ? stderr : file;
}

int bionic_vfprintf(void *file, const char *format, va_list values) { return vfprintf(stream(file), format, values); }
EXPORT(vfprintf)

int bionic_fprintf(void *file, const char *format, ...) {
  va_list values;
  va_start(values, format);
  int written = vfprintf(stream(file), format, values);
  va_end(values);
  return written;
}
EXPORT(fprintf)

int bionic_fputc(int character, void *file) { return fputc(character, stream(file)); }
EXPORT(fputc)

size_t bionic_fwrite(const void *items, size_t size, size_t count, void *file) {
  return fwrite(items, size, count, stream(file));
}
EXPORT(fwrite)

int bionic_fflush(void *file) { return fflush(stream(file)); }
EXPORT(fflush)

long bionic_sysconf(int name) {
  enum { PAGESIZE = 39, PAGE_SIZE = 40, NPROCESSORS_CONF = 96, NPROCESSORS_ONLN = 97 };
  if (name == PAGESIZE || name == PAGE_SIZE) return sysconf(_SC_PAGESIZE);
  return name == NPROCESSORS_CONF || name == NPROCESSORS_ONLN ? sysconf(_SC_NPROCESSORS_ONLN) : -1;
}
EXPORT(sysconf)

int *bionic___errno(void) { return &errno; }
EXPORT(__errno)

size_t bionic___strlen_chk(const char *text) { return strlen(text); }
EXPORT(__strlen_chk)

int bionic___system_property_get(const char *name, char *value) { return *value = 0; }
EXPORT(__system_property_get)

void bionic_android_set_abort_message(const char *message) { fputs(message, stderr); }
EXPORT(android_set_abort_message)

/* LiteRT writes each line of its log to standard error as well. */
int __android_log_vprint(int priority, const char *tag, const char *format, va_list values) { return 0; }
