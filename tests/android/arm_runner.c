/* Answers requests on standard input with the object files of an Arm libsoda_jni.so, as a static Linux program.
 *
 * A request is a letter, a size and that many bytes; a reply is a size and that many bytes. Both are as messages.h
 * says. There is no C library, so this also has the few functions that the objects take from Android's.
 */
#include <string.h>

#include "messages.h"

#ifdef __aarch64__
enum { READ = 63, WRITE = 64, EXIT = 93 };
#define CALL_REGISTER "x8"
#define REGISTER(n) "x" #n
__asm__(".globl _start\n_start: mov x0, sp\nb begin");
#else
enum { READ = 3, WRITE = 4, EXIT = 1 };
#define CALL_REGISTER "r12" /* moved to r7 below, which Thumb code keeps for its frame */
#define REGISTER(n) "r" #n
__asm__(".globl _start\n.thumb_func\n_start: mov r0, sp\nb begin");
#endif

static long system_call(long number, long first, const void *second, size_t third) {
  register long call __asm__(CALL_REGISTER) = number, a __asm__(REGISTER(0)) = first;
  register long b __asm__(REGISTER(1)) = (long)second, c __asm__(REGISTER(2)) = (long)third;
#ifdef __aarch64__
  __asm__ volatile("svc 0" : "+r"(a) : "r"(call), "r"(b), "r"(c) : "memory");
#else
  __asm__ volatile("push {r7}\nmov r7, r12\nsvc 0\npop {r7}" : "+r"(a) : "r"(call), "r"(b), "r"(c) : "memory");
#endif
  return a;
}

static _Alignas(64) char heap[64 << 20];
static size_t used;
static const unsigned long *auxiliary;

void *malloc(size_t size) {
  if (size > sizeof heap - used) return NULL;
  used += (size + 15) / 16 * 16;
  return heap + used - (size + 15) / 16 * 16;
}

void free(void *memory) { (void)memory; }

/* The loops are volatile, or the compiler would make each function call itself. */
void *memset(void *to, int byte, size_t size) {
  for (volatile char *at = to; size; size--)
    *at++ = (char)byte;
  return to;
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((volatile char *)to)[i] = ((const char *)from)[i];
  return to;
}

void *calloc(size_t count, size_t size) {
  void *volatile memory = malloc(count * size);
  return memory ? memset(memory, 0, count * size) : NULL;
}

size_t strlen(const char *text) {
  size_t length = 0;
  while (((const volatile char *)text)[length])
    length++;
  return length;
}

unsigned long getauxval(unsigned long type) {
  for (const unsigned long *entry = auxiliary; entry[0]; entry += 2)
    if (entry[0] == type) return entry[1];
  return 0;
}

#ifdef __arm__
#define FOR_ALIGNMENT(n)                                            \
  void __aeabi_memcpy##n(void *to, const void *from, size_t size) { \
    for (size_t i = 0; i < size; i++)                               \
      ((volatile char *)to)[i] = ((const char *)from)[i];           \
  }                                                                 \
  void __aeabi_memset##n(void *to, size_t size, int byte) {         \
    for (volatile char *at = to; size; size--)                      \
      *at++ = (char)byte;                                           \
  }                                                                 \
  void __aeabi_memclr##n(void *to, size_t size) { __aeabi_memset##n(to, size, 0); }
FOR_ALIGNMENT()
FOR_ALIGNMENT(4)
FOR_ALIGNMENT(8)

int raise(int signal) { return (int)system_call(EXIT, 128 + signal, NULL, 0); }
#endif

static int transfer(long call, long file, const void *bytes, size_t size) {
  for (long moved; size; size -= (size_t)moved, bytes = (const char *)bytes + moved)
    if ((moved = system_call(call, file, bytes, size)) <= 0) return 0;
  return 1;
}

static void send(const void *bytes, size_t size) {
  transfer(WRITE, 1, &(uint32_t){(uint32_t)size}, 4);
  transfer(WRITE, 1, bytes, size);
}

static soda_reply build_values(const soda_model *model, const uint32_t *request, const soda_values **values) {
  soda_reply reply = soda_reply_index(model, request, NULL, 0);
  if (reply.bytes[0] != SODA_OK) return reply;
  char *memory = malloc(reply.bytes[1]);
  reply = soda_reply_index(model, request, memory, reply.bytes[1]);
  if (reply.bytes[0] == SODA_OK) *values = (const void *)(memory + reply.bytes[1]);
  return reply;
}

__attribute__((used)) void begin(const unsigned long *stack) {
  for (auxiliary = stack + stack[0] + 2; *auxiliary++;)
    continue; /* past the arguments and the environment */
  send(soda_instruction_set(), strlen(soda_instruction_set()));
  soda_model model;
  const soda_values *values = NULL;
  for (uint32_t head[2]; transfer(READ, 0, head, sizeof head);) {
    /* An APK promises an asset no more than four bytes of alignment. */
    uint32_t status, *request = (uint32_t *)malloc(head[1] + 4) + 1;
    transfer(READ, 0, request, head[1]);
    soda_reply reply = {&status, 4};
    if (head[0] == 'M') status = soda_model_open(&model, request, head[1]);
    if (head[0] == 'E') reply = soda_reply_encode(&model, request);
    if (head[0] == 'V') reply = build_values(&model, request, &values);
    if (head[0] == 'P') reply = soda_reply_parse(&model, request, values), values = NULL;
    send(reply.bytes, reply.size);
  }
  system_call(EXIT, 0, NULL, 0);
}
