package soda.nlu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a sentence means. It is immutable, and stays valid after its parser is closed. */
public final class Parse {
  private final String text;
  private final boolean rejected;
  private final @Nullable String intent;
  private final List<RankedIntent> ranking;
  private final List<Slot> slots;

  Parse(String text, Reply reply, Description model) {
    this.text = text;
    rejected = reply.nextInt() != 0;
    boolean hasIntent = reply.nextInt() != 0;

    List<RankedIntent> ranking = new ArrayList<>();
    for (int left = reply.nextInt(); left > 0; left--) {
      ranking.add(new RankedIntent(model.intents.get(reply.nextInt()), reply.nextFloat()));
    }
    this.ranking = Collections.unmodifiableList(ranking);
    intent = hasIntent ? ranking.get(0).getIntent() : null;

    List<Slot> slots = new ArrayList<>();
    Utf16Offsets offsets = new Utf16Offsets(text);
    for (int left = reply.nextInt(); left > 0; left--) slots.add(new Slot(text, offsets, reply, model));
    this.slots = Collections.unmodifiableList(slots);
  }

  public String getText() {
    return text;
  }

  /** Null for a rejected sentence, a sentence without words, and a model without intents. */
  public @Nullable String getIntent() {
    return intent;
  }

  /** Of the first intent in the ranking, or 0 if there is none. */
  public float getConfidence() {
    return ranking.isEmpty() ? 0 : ranking.get(0).getConfidence();
  }

  /** Whether the best intent is below the threshold. The ranking and the slots stay. */
  public boolean isRejected() {
    return rejected;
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

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parse && fields().equals(((Parse) other).fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return "Parse{text=" + text + ", intent=" + intent + ", confidence=" + getConfidence() + ", slots=" + slots + "}";
  }

  private List<?> fields() {
    return Arrays.asList(text, rejected, intent, ranking, slots);
  }
}
