/* The native methods of soda.nlu.Core. Memory crosses as direct buffers, and everything else as messages.h says. */
#include <jni.h>
#include <stdlib.h>

#include "messages.h"

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_soda_nlu_Core_##name

enum { CACHE_LINE = 64 };

static void *address(JNIEnv *env, jobject buffer) {
  return buffer ? (*env)->GetDirectBufferAddress(env, buffer) : NULL;
}

static size_t capacity(JNIEnv *env, jobject buffer) {
  return buffer ? (size_t)(*env)->GetDirectBufferCapacity(env, buffer) : 0;
}

/* A copy, because a Java array is neither aligned nor, without stopping the collector, still. */
static uint32_t *receive(JNIEnv *env, jbyteArray array, jint size) {
  jbyte *request = malloc((size_t)size);
  if (request) (*env)->GetByteArrayRegion(env, array, 0, size, request);
  return (void *)request;
}

/* Frees both messages. Gives null if memory ran out. */
static jbyteArray send(JNIEnv *env, uint32_t *request, soda_reply reply) {
  jbyteArray array = reply.bytes ? (*env)->NewByteArray(env, (jsize)reply.size) : NULL;
  if (array) (*env)->SetByteArrayRegion(env, array, 0, (jsize)reply.size, (const jbyte *)reply.bytes);
  free(request);
  free(reply.bytes);
  return array;
}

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
  return send(env, NULL, soda_reply_describe(address(env, model)));
}

NATIVE(jbyteArray, encode)(JNIEnv *env, jclass core, jobject model, jbyteArray array, jint size) {
  uint32_t *request = receive(env, array, size);
  return request ? send(env, request, soda_reply_encode(address(env, model), request)) : NULL;
}

NATIVE(jbyteArray, index)(JNIEnv *env, jclass core, jobject model, jbyteArray array, jint size, jobject memory) {
  uint32_t *request = receive(env, array, size);
  if (!request) return NULL;
  return send(env, request,
              soda_reply_index(address(env, model), request, address(env, memory), capacity(env, memory)));
}

NATIVE(jbyteArray, parse)
(JNIEnv *env, jclass core, jobject model, jbyteArray array, jint size, jobject memory, jint offset) {
  uint32_t *request = receive(env, array, size);
  const void *values = memory ? (char *)address(env, memory) + offset : NULL;
  return request ? send(env, request, soda_reply_parse(address(env, model), request, values)) : NULL;
}

/* These two are ASCII, which modified UTF-8 leaves as it is. */
NATIVE(jstring, statusMessage)(JNIEnv *env, jclass core, jint status) {
  return (*env)->NewStringUTF(env, soda_status_message((soda_status)status));
}

NATIVE(jstring, instructionSet)(JNIEnv *env, jclass core) { return (*env)->NewStringUTF(env, soda_instruction_set()); }
