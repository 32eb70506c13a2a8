package soda.nlu;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sentence's first command means; {@link #getThen} has any others. It is immutable, and stays valid after its
 * parser is closed.
 */
public final class Parse {
  private final Fields fields;
  private final List<RankedIntent> ranking;
  private final List<Slot> slots;
  private final List<Parse> then;

  Parse(Fields fields) {
    this.fields = fields;
    ranking = fields.objects("ranking", RankedIntent::new);
    slots = fields.objects("slots", Slot::new);
    then = fields.objects("then", Parse::new);
  }

  /** The caller's whole text, also for a later command. */
  public String getText() {
    return fields.string("text");
  }

  /** Null for a rejected sentence, a sentence without words, and a model without intents. */
  public @Nullable String getIntent() {
    return fields.stringOrNull("intent");
  }

  /** Of the first intent in the ranking, or 0 if there is none. */
  public float getConfidence() {
    return fields.float32("confidence");
  }

  /** Whether the best intent is below the threshold. The ranking and the slots stay. */
  public boolean isRejected() {
    return fields.isTrue("rejected");
  }

  /** Best first, and at most five. */
  public List<RankedIntent> getRanking() {
    return ranking;
  }

  /** In the sentence's order. */
  public List<Slot> getSlots() {
    return slots;
  }

  /** The first slot of this name, in any role. */
  public @Nullable Slot getSlot(String name) {
    for (Slot slot : slots) {
      if (slot.getName().equals(name)) return slot;
    }
    return null;
  }

  /** The intent and slots as the call of a function. Null if there is no intent. */
  public @Nullable Call getCall() {
    return fields.objectOrNull("call", Call::new);
  }

  /** The sentence's later commands, usually none. Their offsets count in the whole text, and they have no later ones. */
  public List<Parse> getThen() {
    return then;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parse && fields.equals(((Parse) other).fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    String meaning = "intent=" + getIntent() + ", confidence=" + getConfidence() + ", slots=" + slots;
    return "Parse{text=" + getText() + ", " + meaning + (then.isEmpty() ? "" : ", then=" + then) + "}";
  }
}
