package soda.nlu.tests;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.reflect.TypeToken;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import soda.nlu.Call;
import soda.nlu.Kind;
import soda.nlu.Parse;
import soda.nlu.ParseOptions;
import soda.nlu.Prefer;
import soda.nlu.RankedIntent;
import soda.nlu.Resolved;
import soda.nlu.Slot;
import soda.nlu.SlotLabel;
import soda.nlu.Soda;
import soda.nlu.SodaException;
import soda.nlu.ValueList;

/** Answers MODEL QUESTIONS OUTPUT: describes the model, then answers lines in the form of tests/vectors/parses.jsonl. */
public final class Answers {
  private static final Gson GSON = new GsonBuilder().serializeNulls().create();

  public static void main(String[] arguments) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Soda soda = Soda.fromFile(new File(arguments[0]))) {
      lines.add(describe(soda).toString());
      for (String line : Files.readAllLines(Path.of(arguments[1]))) {
        lines.add(answer(soda, JsonParser.parseString(line).getAsJsonObject()).toString());
      }
    }
    Files.write(Path.of(arguments[2]), lines);
  }

  private static JsonObject describe(Soda soda) {
    JsonArray slots = new JsonArray();
    for (SlotLabel slot : soda.getSlots()) {
      slots.add(object("name", slot.getName(), "role", slot.getRole(), "kind", nameOf(slot.getKind())));
    }
    return object(
        "fingerprint", soda.getFingerprint(), "threshold", (double) soda.getThreshold(),
        "intents", soda.getIntents(), "slots", slots);
  }

  private static JsonObject answer(Soda soda, JsonObject question) {
    String text = question.get("text").getAsString().repeat(question.has("repeat") ? question.get("repeat").getAsInt() : 1);
    try {
      if (!question.has("values")) return object("parse", json(soda.parse(text, options(question))));
      try (Soda listed = soda.withValues(lists(question))) {
        return object("parse", json(listed.parse(text, options(question))));
      }
    } catch (SodaException refusal) {
      return object("error", refusal.getClass().getSimpleName().replace("Exception", "Error"));
    }
  }

  private static ValueList[] lists(JsonObject question) {
    List<ValueList> lists = new ArrayList<>();
    for (Map.Entry<String, JsonElement> slot : question.getAsJsonObject("values").entrySet()) {
      ValueList list =
          slot.getValue().isJsonArray()
              ? ValueList.of(slot.getKey(), strings(slot.getValue()))
              : ValueList.of(slot.getKey(), GSON.fromJson(slot.getValue(), new TypeToken<Map<String, String>>() {}));
      boolean closed = question.has("closed") && strings(question.get("closed")).contains(slot.getKey());
      lists.add(closed ? list.closed() : list);
    }
    return lists.toArray(new ValueList[0]);
  }

  private static ParseOptions options(JsonObject question) {
    LocalDateTime now = LocalDateTime.parse(question.get("now").getAsString());
    ParseOptions options = new ParseOptions().withNow(GregorianCalendar.from(now.atZone(ZoneOffset.ofHours(9))));
    if (question.has("intents")) options = options.withIntents(strings(question.get("intents")));
    if (question.has("expect")) options = options.withExpect(question.get("expect").getAsString());
    if (question.has("threshold")) options = options.withThreshold(question.get("threshold").getAsFloat());
    if (question.has("prefer")) {
      options = options.withPrefer(Prefer.valueOf(question.get("prefer").getAsString().toUpperCase(Locale.ROOT)));
    }
    return options;
  }

  private static JsonObject json(Parse parse) {
    JsonArray ranking = new JsonArray();
    for (RankedIntent each : parse.getRanking()) {
      ranking.add(object("intent", each.getIntent(), "confidence", (double) each.getConfidence()));
    }
    JsonArray slots = new JsonArray();
    for (Slot slot : parse.getSlots()) {
      slots.add(
          object(
              "name", slot.getName(), "role", slot.getRole(), "text", slot.getText(), "value", slot.getValue(),
              "resolved", json(slot.getResolved()), "confidence", (double) slot.getConfidence(),
              "negated", slot.isNegated(), "utf16", List.of(slot.getStart(), slot.getEnd())));
    }
    JsonArray then = new JsonArray();
    for (Parse later : parse.getThen()) then.add(json(later));
    return object(
        "intent", parse.getIntent(), "confidence", (double) parse.getConfidence(), "rejected", parse.isRejected(),
        "ranking", ranking, "slots", slots, "call", json(parse.getCall()), "then", then);
  }

  private static JsonObject json(Call call) {
    if (call == null) return null;
    return object("name", call.getName(), "arguments", call.getArguments(), "missing", call.getMissing());
  }

  private static JsonObject json(Resolved resolved) {
    if (resolved == null) return null;
    Object value = resolved.getIso() == null ? resolved.getNumber() : resolved.getIso();
    return object("kind", nameOf(resolved.getKind()), "value", value, "unit", resolved.getUnit());
  }

  private static String nameOf(Kind kind) {
    return kind == null ? null : kind.name().toLowerCase(Locale.ROOT);
  }

  private static List<String> strings(JsonElement array) {
    return List.of(GSON.fromJson(array, String[].class));
  }

  private static JsonObject object(Object... namesAndValues) {
    JsonObject object = new JsonObject();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object value = namesAndValues[i + 1];
      object.add((String) namesAndValues[i], value instanceof JsonElement element ? element : GSON.toJsonTree(value));
    }
    return object;
  }
}
