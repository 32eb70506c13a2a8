/* Answers requests on standard input with the object files of libsoda_jni.so, as a static Linux program.
 *
 * A request is a letter, a size and that many bytes; a reply is a status, a size and that many bytes. There is no C
 * library, so this also has the few functions that the core takes from Android's.
 */
#include "soda.h"

#if defined(__x86_64__)
enum { READ = 0, WRITE = 1, EXIT = 60 };
__asm__(".globl _start\n_start: mov %rsp, %rdi\ncall begin");
#elif defined(__aarch64__)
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
#ifdef __x86_64__
  __asm__ volatile("syscall" : "+a"(number) : "D"(first), "S"(second), "d"(third) : "rcx", "r11", "memory");
  return number;
#else
  register long call __asm__(CALL_REGISTER) = number, a __asm__(REGISTER(0)) = first;
  register long b __asm__(REGISTER(1)) = (long)second, c __asm__(REGISTER(2)) = (long)third;
#ifdef __aarch64__
  __asm__ volatile("svc 0" : "+r"(a) : "r"(call), "r"(b), "r"(c) : "memory");
#else
  __asm__ volatile("push {r7}\nmov r7, r12\nsvc 0\npop {r7}" : "+r"(a) : "r"(call), "r"(b), "r"(c) : "memory");
#endif
  return a;
#endif
}

static const unsigned long *auxiliary;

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

static void send(soda_status status, const void *bytes, size_t size) {
  uint32_t head[2] = {status, (uint32_t)size};
  transfer(WRITE, 1, head, sizeof head);
  transfer(WRITE, 1, bytes, size);
}

static soda_model model;
static const soda_values *values;
static _Alignas(64) char file[1 << 20], request[1 << 20], index[1 << 20], memory[8 << 20];

/* The projection, then the characters. */
static void send_features(size_t length) {
  size_t tokens = 0;
  soda_count_tokens(request, length, &tokens);
  soda_model_info info = soda_model_describe(&model);
  float *projection = (void *)memory;
  int32_t *characters = (void *)(projection + tokens * info.projection_width);
  soda_status status = soda_encode(&model, request, length, tokens, projection, characters);
  send(status, memory, 4 * tokens * (info.projection_width + info.character_width));
}

static void build_values(size_t request_length) {
  const soda_value_list *lists;
  size_t count, length;
  soda_status status =
      soda_host_read_lists(&model, request, request_length, &lists, &count, memory, sizeof memory, &length);
  if (status == SODA_OK) status = soda_values_build(&model, lists, count, index, sizeof index, &values);
  send(status, memory, length);
}

/* Value lists count for one parse. */
static void send_parse(size_t request_length) {
  size_t length;
  soda_status status =
      soda_host_parse(&model, values, request, request_length, NULL, NULL, memory, sizeof memory, &length);
  send(status, memory, length);
  values = NULL;
}

__attribute__((used)) void begin(const unsigned long *stack) {
  for (auxiliary = stack + stack[0] + 2; *auxiliary++;)
    continue; /* past the arguments and the environment */
  const volatile char *name = soda_instruction_set();
  size_t name_length = 0;
  while (name[name_length])
    name_length++;
  send(SODA_OK, (const char *)name, name_length);

  for (uint32_t head[2]; transfer(READ, 0, head, sizeof head);) {
    uint32_t letter = head[0], size = head[1];
    char *asset = file + 4; /* an APK promises an asset no more than four bytes of alignment */
    transfer(READ, 0, letter == 'M' ? asset : request, size);
    if (letter == 'M') send(soda_model_open(&model, asset, size), NULL, 0);
    if (letter == 'E') send_features(size);
    if (letter == 'V') build_values(size);
    if (letter == 'P') send_parse(size);
  }
  system_call(EXIT, 0, NULL, 0);
}
