package soda.nlu.demo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import soda.nlu.Call;
import soda.nlu.Parse;
import soda.nlu.Slot;

/** A call, with any answers that the user has since given for it. It is immutable. */
final class Command {
  /** The parse of the whole sentence, which may have other commands too. */
  final Parse sentence;
  /** Null if the command was not understood. */
  final String name;
  final Map<String, Object> arguments;
  /** What the function requires, and the user has not said. */
  final List<String> missing;

  private final List<Slot> slots;

  private Command(Parse sentence, String name, Map<String, Object> arguments, List<String> missing, List<Slot> slots) {
    this.sentence = sentence;
    this.name = name;
    this.arguments = arguments;
    this.missing = missing;
    this.slots = slots;
  }

  /** The parse itself, and then its later ones. */
  static List<Parse> partsOf(Parse sentence) {
    List<Parse> parts = new ArrayList<>(sentence.getThen());
    parts.add(0, sentence);
    return parts;
  }

  static Command of(Parse sentence, Parse part) {
    Call call = part.getCall();
    if (call == null) return new Command(sentence, null, Collections.emptyMap(), Collections.emptyList(), part.getSlots());
    return new Command(sentence, call.getName(), call.getArguments(), call.getMissing(), part.getSlots());
  }

  Command with(Call answer) {
    List<String> stillMissing = new ArrayList<>(missing);
    stillMissing.retainAll(answer.getMissing());
    return new Command(sentence, name, merged(arguments, answer.getArguments()), stillMissing, slots);
  }

  /** The values of a slot that the user wants, or those that they ruled out, as in "except the kitchen". */
  List<String> values(String slot, boolean negated) {
    List<String> values = new ArrayList<>();
    for (Slot each : slots) {
      if (each.getName().equals(slot) && each.isNegated() == negated) values.add(each.getValue());
    }
    return values;
  }

  /** Null unless the argument is one number. */
  Double number(String parameter) {
    Object value = arguments.get(parameter);
    return value instanceof Number ? ((Number) value).doubleValue() : null;
  }

  /** Such as set_timer(duration: 600). */
  @Override
  public String toString() {
    StringBuilder written = new StringBuilder();
    for (Map.Entry<String, Object> argument : arguments.entrySet()) {
      if (written.length() > 0) written.append(", ");
      written.append(argument.getKey()).append(": ").append(argument.getValue());
    }
    return name + "(" + written + ")";
  }

  /** An argument may be an object, whose members come one answer at a time. */
  private static Map<String, Object> merged(Map<?, ?> earlier, Map<?, ?> answer) {
    Map<String, Object> merged = new LinkedHashMap<>();
    earlier.forEach((name, value) -> merged.put((String) name, value));
    for (Object name : answer.keySet()) {
      Object before = earlier.get(name);
      Object value = answer.get(name);
      if (value instanceof Map && before instanceof Map) value = merged((Map<?, ?>) before, (Map<?, ?>) value);
      if (value != null) merged.put((String) name, value);
    }
    return merged;
  }
}
