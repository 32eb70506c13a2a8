/* The native methods of soda.nlu.Core, over the soda_host_ calls of soda.h. Memory crosses as direct buffers, and JSON
 * as arrays of UTF-8. A reply is an array of one byte of soda_status and then the call's own reply. */
#include <jni.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "soda.h"

SODA_BEGIN_SMALL

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_soda_nlu_Core_##name

enum { CACHE_LINE = 64 };

/* Enough for most calls, and less than malloc would ask the kernel for. */
enum { FIRST_MEMORY_SIZE = 60000 };

static void *address(JNIEnv *env, jobject buffer) {
  return buffer ? (*env)->GetDirectBufferAddress(env, buffer) : NULL;
}

static size_t capacity(JNIEnv *env, jobject buffer) {
  return buffer ? (size_t)(*env)->GetDirectBufferCapacity(env, buffer) : 0;
}

/* ---- One call's memory ---- */

typedef struct {
  char *memory;
  size_t size, length;
  soda_status status;
} host_call;

#define NEW_CALL {.length = FIRST_MEMORY_SIZE, .status = SODA_WORKSPACE_TOO_SMALL}

/* Whether to call again, for which this has then made room. */
static int needs_call(host_call *call) {
  if (call->status != SODA_WORKSPACE_TOO_SMALL) return 0;
  free(call->memory);
  call->size = call->length;
  call->memory = malloc(call->size);
  return call->memory != NULL;
}

/* Frees the call's memory. Gives null if memory ran out, or Java is throwing. */
static jbyteArray send_reply(JNIEnv *env, host_call *call) {
  jbyteArray reply = NULL;
  if (call->memory && !(*env)->ExceptionCheck(env)) reply = (*env)->NewByteArray(env, 1 + (jsize)call->length);
  if (reply) {
    jbyte status = (jbyte)call->status;
    (*env)->SetByteArrayRegion(env, reply, 0, 1, &status);
    (*env)->SetByteArrayRegion(env, reply, 1, (jsize)call->length, (const jbyte *)call->memory);
  }
  free(call->memory);
  return reply;
}

/* A copy, because a Java array stays still only while the collector is stopped. The caller frees `bytes`. */
static soda_string receive(JNIEnv *env, jbyteArray array) {
  jsize length = (*env)->GetArrayLength(env, array);
  jbyte *bytes = malloc((size_t)length + 1);
  if (bytes) (*env)->GetByteArrayRegion(env, array, 0, length, bytes);
  return (soda_string){(const char *)bytes, (size_t)length};
}

/* ---- Models ---- */

NATIVE(jobject, allocate)(JNIEnv *env, jclass core, jint size) {
  void *memory;
  if (posix_memalign(&memory, CACHE_LINE, (size_t)size + 1)) return NULL; /* a size of 0 may give no address */
  jobject buffer = (*env)->NewDirectByteBuffer(env, memory, size);
  if (!buffer) free(memory);
  return buffer;
}

NATIVE(void, free)(JNIEnv *env, jclass core, jobject buffer) { free(address(env, buffer)); }

NATIVE(jint, modelSize)(JNIEnv *env, jclass core) { return sizeof(soda_model); }

NATIVE(jint, open)(JNIEnv *env, jclass core, jobject model, jobject file) {
  return (jint)soda_model_open(address(env, model), address(env, file), capacity(env, file));
}

NATIVE(jbyteArray, describe)(JNIEnv *env, jclass core, jobject model) {
  host_call call = NEW_CALL;
  while (needs_call(&call))
    call.status = soda_host_describe(address(env, model), call.memory, call.size, &call.length);
  return send_reply(env, &call);
}

/* ---- Value lists ---- */

NATIVE(jbyteArray, index)(JNIEnv *env, jclass core, jobject opened, jbyteArray json, jobject buffer, jintArray answer) {
  const soda_model *model = address(env, opened);
  soda_string request = receive(env, json);
  const soda_value_list *lists = NULL;
  size_t count = 0;
  host_call call = NEW_CALL;
  while (request.bytes && needs_call(&call))
    call.status = soda_host_read_lists(model, request.bytes, request.length, &lists, &count, call.memory, call.size,
                                       &call.length);
  free((void *)request.bytes);
  if (call.status != SODA_OK) return send_reply(env, &call);

  char *index = address(env, buffer);
  jint size_or_offset = 0;
  if (index) {
    const soda_values *values;
    call.status = soda_values_build(model, lists, count, index, capacity(env, buffer), &values);
    if (call.status == SODA_OK) size_or_offset = (jint)((const char *)values - index);
  } else {
    size_or_offset = (jint)soda_values_size(model, lists, count);
  }
  (*env)->SetIntArrayRegion(env, answer, 0, 1, &size_or_offset);
  return send_reply(env, &call);
}

/* ---- Parsing ---- */

/* A Core.Backend. */
typedef struct {
  JNIEnv *env;
  jobject object;
  const soda_model *model;
} java_backend;

/* Gives null if Java is throwing. */
static jobject view_of(JNIEnv *env, const void *numbers, size_t count) {
  return (*env)->ExceptionCheck(env) ? NULL : (*env)->NewDirectByteBuffer(env, (void *)numbers, 4 * (jlong)count);
}

/* What the backend throws stays pending, and so reaches the caller of Core.parse. */
static int run_backend(void *context, size_t tokens, const float *projection, const int32_t *characters,
                       float *tag_scores, float *intent_scores) {
  const java_backend *backend = context;
  JNIEnv *env = backend->env;
  soda_model_info info = soda_model_describe(backend->model);
  if ((*env)->PushLocalFrame(env, 8)) return 1;
  const char *signature = "(ILjava/nio/ByteBuffer;Ljava/nio/ByteBuffer;Ljava/nio/ByteBuffer;Ljava/nio/ByteBuffer;)V";
  jmethodID run = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, backend->object), "run", signature);
  jvalue arguments[5];
  arguments[0].i = (jint)tokens;
  arguments[1].l = view_of(env, projection, tokens * info.projection_width);
  arguments[2].l = view_of(env, characters, tokens * info.character_width);
  arguments[3].l = view_of(env, tag_scores, tokens * info.tag_count);
  arguments[4].l = view_of(env, intent_scores, info.intent_count ? info.intent_count : 1);
  if (!(*env)->ExceptionCheck(env)) (*env)->CallVoidMethodA(env, backend->object, run, arguments);
  int failed = (*env)->ExceptionCheck(env);
  (*env)->PopLocalFrame(env, NULL);
  return failed;
}

NATIVE(jbyteArray, parse)
(JNIEnv *env, jclass core, jobject opened, jobject index, jint offset, jbyteArray json, jobject runtime) {
  const soda_model *model = address(env, opened);
  const void *values = index ? (char *)address(env, index) + offset : NULL;
  java_backend backend = {env, runtime, model};
  soda_string request = receive(env, json);
  host_call call = NEW_CALL;
  while (request.bytes && needs_call(&call))
    call.status = soda_host_parse(model, values, request.bytes, request.length, runtime ? run_backend : NULL, &backend,
                                  call.memory, call.size, &call.length);
  free((void *)request.bytes);
  return send_reply(env, &call);
}

/* ---- Names. They are ASCII, which JNI's modified UTF-8 leaves as it is. ---- */

NATIVE(jstring, statusMessage)(JNIEnv *env, jclass core, jint status) {
  return (*env)->NewStringUTF(env, soda_status_message((soda_status)status));
}

NATIVE(jstring, errorName)(JNIEnv *env, jclass core, jint status) {
  return (*env)->NewStringUTF(env, soda_error_name((soda_status)status));
}

NATIVE(jstring, instructionSet)(JNIEnv *env, jclass core) { return (*env)->NewStringUTF(env, soda_instruction_set()); }

SODA_END_SMALL
