/* system.h on the Linux kernel's own calls, which are the same on Android. */
#include "system.h"

/* For each processor: the numbers of the calls, from the kernel's unistd.h, and the registers that take the number, the
 * result and six arguments, from syscall(2). */
#if defined(__aarch64__)
enum { OPENAT = 56, LSEEK = 62, READ = 63, WRITE = 64, EXIT_GROUP = 94, CLOCK_GETTIME = 113, MMAP = 222 };
#define START "mov x0, sp\n bl start"
#define CALL "svc 0"
#define REGISTERS(use) use("x8", "x0", "x0", "x1", "x2", "x3", "x4", "x5")
#define CLOBBERED "memory"
#elif defined(__arm__)
enum { OPENAT = 322, LSEEK = 19, READ = 3, WRITE = 4, EXIT_GROUP = 248, CLOCK_GETTIME = 263, MMAP = 192 };
#define START "mov r0, sp\n bl start"
#define CALL "svc 0"
#define REGISTERS(use) use("r7", "r0", "r0", "r1", "r2", "r3", "r4", "r5")
#define CLOBBERED "memory"
#elif defined(__x86_64__)
enum { OPENAT = 257, LSEEK = 8, READ = 0, WRITE = 1, EXIT_GROUP = 231, CLOCK_GETTIME = 228, MMAP = 9 };
#define START "mov %rsp, %rdi\n call start"
#define CALL "syscall"
#define REGISTERS(use) use("rax", "rax", "rdi", "rsi", "rdx", "r10", "r8", "r9")
#define CLOBBERED "memory", "rcx", "r11"
#endif

enum { WORKING_FOLDER = -100, FROM_START = 0, FROM_END = 2, MONOTONIC = 1, READ_WRITE = 3, PRIVATE_ANONYMOUS = 0x22 };

__asm__(".text\n .globl _start\n .type _start, %function\n _start: " START);

/* Only mmap has six arguments, and its last two are always these. */
static long call(long number, long a, long b, long c, long d) {
#define DECLARE(for_number, for_result, r0, r1, r2, r3, r4, r5)                                                       \
  register long n __asm__(for_number) = number, first __asm__(r0) = a, second __asm__(r1) = b, third __asm__(r2) = c; \
  register long fourth __asm__(r3) = d, file __asm__(r4) = -1, offset __asm__(r5) = 0, result __asm__(for_result)
  REGISTERS(DECLARE);
  __asm__ volatile(CALL
                   : "=r"(result)
                   : "r"(n), "r"(first), "r"(second), "r"(third), "r"(fourth), "r"(file), "r"(offset)
                   : CLOBBERED);
  return result;
}

void *system_allocate(size_t size) {
  unsigned long address = (unsigned long)call(MMAP, 0, (long)size + 1, READ_WRITE, PRIVATE_ANONYMOUS);
  /* The kernel gives an error as a number from -4095 to -1. */
  return address > -4096ul ? NULL : (void *)address;
}

const uint8_t *system_read_file(const char *path, size_t *size) {
  long file = call(OPENAT, WORKING_FOLDER, (long)path, 0, 0);
  long length = call(LSEEK, file, 0, FROM_END, 0);
  uint8_t *bytes = length < 0 ? NULL : system_allocate((size_t)length);
  call(LSEEK, file, 0, FROM_START, 0);
  for (long done = 0, got; bytes && done < length; done += got)
    if ((got = call(READ, file, (long)(bytes + done), length - done, 0)) <= 0) return NULL;
  *size = (size_t)length;
  return bytes;
}

void system_write(const char *bytes, size_t size) {
  for (long put; size && (put = call(WRITE, 1, (long)bytes, (long)size, 0)) > 0; bytes += put)
    size -= (size_t)put;
}

uint64_t system_nanoseconds(void) {
  unsigned long time[2] = {0, 0};
  call(CLOCK_GETTIME, MONOTONIC, (long)time, 0, 0);
  return (uint64_t)time[0] * 1000000000u + time[1];
}

static const unsigned long *auxiliary; /* pairs of a type and a value, up to type 0 */

/* Tells the core whether the processor has dotprod and i8mm. */
unsigned long getauxval(unsigned long type) {
  const unsigned long *entry = auxiliary;
  while (entry[0] && entry[0] != type)
    entry += 2;
  return entry[0] ? entry[1] : 0;
}

/* The stack holds the count of arguments, the arguments, the environment and the auxiliary values. */
__attribute__((used)) void start(unsigned long *stack) {
  for (auxiliary = stack + stack[0] + 2; *auxiliary++;)
    continue;
  call(EXIT_GROUP, run_program(stack[0], (char **)(stack + 1)), 0, 0, 0);
}
