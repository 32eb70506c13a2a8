#include "../soda.h"
#include "compiler.h"

SODA_BEGIN_SMALL

#define SODA_SAVED_ANEW "A tool that saves an export anew, to add metadata or to optimize it, removes SoDA's part. "

const char *soda_status_message(soda_status status) {
  switch (status) {
    case SODA_OK: return "No error.";
    case SODA_NOT_A_MODEL: return "This is not a SoDA model. " SODA_SAVED_ANEW "Make one with 'soda export'.";
    case SODA_DAMAGED_MODEL:
      return "The model is damaged: it was cut off or changed. " SODA_SAVED_ANEW "Copy or export it again.";
    case SODA_NEWER_MODEL: return "The model is in a newer format than this version of SoDA reads. Upgrade SoDA.";
    case SODA_NO_NETWORK: return "Only a .soda file runs on the core's own engine.";
    case SODA_INVALID_TEXT: return "The text is not valid Unicode.";
    case SODA_TEXT_TOO_LONG: return "The sentence is over the limit of 16 KiB. Split it.";
    case SODA_TOO_MANY_TOKENS: return "The sentence is over the limit of 1,024 tokens. Split it.";
    case SODA_WORKSPACE_TOO_SMALL: return "The workspace is too small for this sentence. Ask soda_workspace_size.";
    case SODA_INVALID_ARGUMENT:
      return "The model is not open, or an argument is missing, misaligned, or names something that the model lacks.";
    case SODA_BACKEND_FAILED: return "The runtime cannot run the model's graph. Export it again.";
  }
  return "Unknown status.";
}

const char *soda_error_name(soda_status status) {
  switch (status) {
    case SODA_OK: return NULL;
    case SODA_NOT_A_MODEL:
    case SODA_NO_NETWORK: return "ModelError";
    case SODA_DAMAGED_MODEL:
    case SODA_BACKEND_FAILED: return "DamagedModelError";
    case SODA_NEWER_MODEL: return "NewerModelError";
    case SODA_INVALID_TEXT:
    case SODA_TEXT_TOO_LONG:
    case SODA_TOO_MANY_TOKENS: return "TextError";
    case SODA_INVALID_ARGUMENT: return "SettingError";
    case SODA_WORKSPACE_TOO_SMALL: break;
  }
  return "SodaError";
}

SODA_END_SMALL
