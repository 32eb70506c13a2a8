package soda.nlu;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a model's manifest says, copied so that it outlives the model. */
final class Description {
  // From soda_file_type in soda.h.
  static final int NATIVE = 0;
  static final int TFLITE = 1;

  final String fingerprint;
  final int fileType;
  final int projectionWidth;
  final int characterWidth;
  final float threshold;
  final List<String> intents;
  final List<SlotLabel> slots;
  final boolean needsClock;

  private final Map<String, Integer> intentIndices = new HashMap<>();
  private final Set<String> slotNames = new HashSet<>();
  private final Set<String> expectable = new HashSet<>();

  Description(Reply reply) {
    fingerprint = String.format(Locale.ROOT, "%016x", reply.nextLong());
    fileType = reply.nextInt();
    projectionWidth = reply.nextInt();
    characterWidth = reply.nextInt();
    threshold = reply.nextFloat();

    List<String> intents = new ArrayList<>();
    for (int index = 0, count = reply.nextInt(); index < count; index++) {
      intents.add(reply.nextString());
      intentIndices.put(intents.get(index), index);
    }
    this.intents = Collections.unmodifiableList(intents);

    List<SlotLabel> slots = new ArrayList<>();
    boolean needsClock = false;
    for (int left = reply.nextInt(); left > 0; left--) {
      SlotLabel slot = new SlotLabel(reply.nextString(), reply.nextStringOrNull(), Kind.ofCode(reply.nextInt()));
      slots.add(slot);
      slotNames.add(slot.getName());
      Collections.addAll(expectable, slot.getName(), slot.toString());
      needsClock |= slot.getKind() == Kind.TIME || slot.getKind() == Kind.DATE;
    }
    this.slots = Collections.unmodifiableList(slots);
    this.needsClock = needsClock;
  }

  int indexOfIntent(String intent) {
    checkKnown("intent", intent, intentIndices.keySet());
    return intentIndices.get(intent);
  }

  void checkSlotName(String name) {
    checkKnown("slot", name, slotNames);
  }

  void checkExpectable(String label) {
    checkKnown("slot", label, expectable);
  }

  private static void checkKnown(String what, String name, Collection<String> known) {
    if (known.contains(name)) return;
    String sorted = new TreeSet<>(known).toString();
    String listed = known.isEmpty() ? "none" : sorted.substring(1, sorted.length() - 1);
    throw new SettingException("The model has no " + what + " '" + name + "'. It has: " + listed + ".");
  }
}
