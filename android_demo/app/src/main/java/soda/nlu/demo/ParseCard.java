package soda.nlu.demo;

import android.content.Context;
import android.content.res.TypedArray;
import android.text.Spannable;
import android.text.SpannableStringBuilder;
import android.text.Spanned;
import android.text.TextUtils;
import android.text.style.BackgroundColorSpan;
import android.view.View;
import android.view.ViewGroup;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import soda.nlu.Kind;
import soda.nlu.Parse;
import soda.nlu.RankedIntent;
import soda.nlu.Resolved;
import soda.nlu.Slot;

/** Shows a parse: its slots in colour inside the sentence, and each command's intent, values and call below. */
final class ParseCard {
  private static final int RANKED = 3;

  private final View screen;
  private final Context context;
  private final int[] colors;

  ParseCard(View screen) {
    this.screen = screen;
    context = screen.getContext();
    TypedArray palette = context.getResources().obtainTypedArray(R.array.slot_colors);
    colors = new int[palette.length()];
    for (int i = 0; i < colors.length; i++) colors[i] = palette.getColor(i, 0);
    palette.recycle();
  }

  /** {@code parse} is of {@code sentence}, or null. */
  void show(Spannable sentence, Parse parse, double microseconds) {
    for (BackgroundColorSpan mark : sentence.getSpans(0, sentence.length(), BackgroundColorSpan.class)) {
      if ((sentence.getSpanFlags(mark) & Spanned.SPAN_COMPOSING) == 0) sentence.removeSpan(mark); // else the keyboard's
    }
    ViewGroup ranking = screen.findViewById(R.id.ranking);
    ranking.removeAllViews();
    ViewGroup later = screen.findViewById(R.id.later);
    later.removeAllViews();
    List<String> labels = new ArrayList<>();
    boolean empty = parse == null || parse.getText().trim().isEmpty();
    Views.write(screen, R.id.intent, empty ? context.getString(R.string.waiting) : heading(parse));
    Views.write(screen, R.id.latency, empty ? null : context.getString(R.string.latency, microseconds));
    Views.write(screen, R.id.slots, empty ? null : markSlots(sentence, parse.getSlots(), labels));
    Views.write(screen, R.id.call, empty ? null : call(parse, parse));
    if (empty) return;
    for (RankedIntent each : parse.getRanking().subList(0, Math.min(RANKED, parse.getRanking().size()))) {
      Views.addBar(ranking, each.getIntent(), each.getConfidence(), percent(each.getConfidence()));
    }
    for (Parse part : parse.getThen()) {
      View row = Views.add(later, R.layout.command);
      Views.write(row, R.id.later_intent, context.getString(R.string.later_intent, heading(part)));
      Views.write(row, R.id.later_confidence, percent(part.getConfidence()));
      Views.write(row, R.id.later_slots, markSlots(sentence, part.getSlots(), labels));
      Views.write(row, R.id.later_call, call(parse, part));
    }
  }

  private String call(Parse sentence, Parse part) {
    Command command = Command.of(sentence, part);
    if (command.name == null) return null;
    if (command.missing.isEmpty()) return command.toString();
    return context.getString(R.string.call_missing, command, TextUtils.join(", ", command.missing));
  }

  private String heading(Parse parse) {
    if (parse.getIntent() != null) return parse.getIntent();
    return context.getString(parse.isRejected() || parse.getSlots().isEmpty() ? R.string.not_understood : R.string.slots_only);
  }

  /**
   * Gives a line for each slot, which starts with its name in the colour that it has in the sentence. {@code labels} are
   * those that have a colour so far.
   */
  private CharSequence markSlots(Spannable sentence, List<Slot> slots, List<String> labels) {
    SpannableStringBuilder lines = new SpannableStringBuilder();
    for (Slot slot : slots) {
      String label = slot.getRole() == null ? slot.getName() : slot.getName() + ":" + slot.getRole();
      if (!labels.contains(label)) labels.add(label);
      int color = colors[labels.indexOf(label) % colors.length];
      sentence.setSpan(new BackgroundColorSpan(color), slot.getStart(), slot.getEnd(), Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
      if (lines.length() > 0) lines.append('\n');
      lines.append(" " + label + " ", new BackgroundColorSpan(color), Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
      lines.append("  ").append(slot.isNegated() ? context.getString(R.string.negated, slot.getValue()) : slot.getValue());
      if (slot.getResolved() != null) lines.append(" = ").append(describe(slot.getResolved()));
      lines.append("  ·  ").append(percent(slot.getConfidence()));
    }
    return lines;
  }

  private String describe(Resolved resolved) {
    if (resolved.getIso() != null) return resolved.getIso();
    String number = NumberFormat.getInstance().format(resolved.getNumber());
    if (resolved.getUnit() != null) return number + " " + resolved.getUnit();
    return resolved.getKind() == Kind.DURATION ? context.getString(R.string.seconds, number) : number;
  }

  private String percent(float confidence) {
    return context.getString(R.string.percent, 100 * confidence);
  }
}
