package soda.nlu;

import java.util.List;

/** What a model's manifest says, copied so that it outlives the model. */
final class Description {
  final String format;
  final String fingerprint;
  final float threshold;
  final boolean needsClock;
  final List<String> intents;
  final List<SlotLabel> slots;

  Description(Fields fields) {
    format = fields.string("format");
    fingerprint = fields.string("fingerprint");
    threshold = fields.float32("threshold");
    needsClock = fields.isTrue("needs_clock");
    intents = fields.strings("intents");
    slots = fields.objects("slots", SlotLabel::new);
  }
}
