/* The C side of Overhead.java. It reads the clock itself, so crossing JNI is no part of its times. */
#include <jni.h>
#include <stdlib.h>
#include <time.h>

#include "soda.h"

static soda_model model;
static void *workspace;
static size_t workspace_size;

static jlong nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

JNIEXPORT jboolean JNICALL Java_Overhead_open(JNIEnv *env, jclass overhead, jobject file) {
  size_t size = (size_t)(*env)->GetDirectBufferCapacity(env, file);
  if (soda_model_open(&model, (*env)->GetDirectBufferAddress(env, file), size) != SODA_OK) return JNI_FALSE;
  workspace_size = soda_workspace_size(&model, 64);
  return (workspace = malloc(workspace_size)) != NULL;
}

/* Gives -1 if the parse fails. */
JNIEXPORT jlong JNICALL Java_Overhead_timeInC(JNIEnv *env, jclass overhead, jobject utf8) {
  static const soda_datetime now = {2026, 3, 11, 14, 20, 5};
  const char *text = (*env)->GetDirectBufferAddress(env, utf8);
  size_t length = (size_t)(*env)->GetDirectBufferCapacity(env, utf8);
  soda_options options = SODA_OPTIONS_DEFAULT;
  options.now = &now;
  soda_result result;
  jlong started = nanoseconds();
  soda_status status = soda_parse(&model, text, length, &options, workspace, workspace_size, &result);
  return status == SODA_OK ? nanoseconds() - started : -1;
}
