package soda.nlu.demo;

import android.view.LayoutInflater;
import android.view.View;
import android.view.ViewGroup;
import android.widget.ProgressBar;
import android.widget.TextView;

/** The small pieces that both screens are made of. */
final class Views {
  private Views() {}

  static View add(ViewGroup parent, int layout) {
    View child = LayoutInflater.from(parent.getContext()).inflate(layout, parent, false);
    parent.addView(child);
    return child;
  }

  /** A label, a bar filled to {@code share}, and the amount in words. */
  static void addBar(ViewGroup parent, String label, double share, String amount) {
    View row = add(parent, R.layout.bar);
    write(row, R.id.label, label);
    write(row, R.id.amount, amount);
    fill(row.findViewById(R.id.bar), share);
  }

  static void fill(ProgressBar bar, double share) {
    bar.setProgress((int) Math.round(share * bar.getMax()));
  }

  /** Without text, the view takes no room. */
  static void write(View parent, int id, CharSequence text) {
    TextView view = parent.findViewById(id);
    view.setVisibility(text == null || text.length() == 0 ? View.GONE : View.VISIBLE);
    // A screen reader announces some of these whenever they are set.
    if (!(text instanceof String && text.equals(view.getText().toString()))) view.setText(text);
  }
}
