package soda.nlu.demo;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import soda.nlu.Parse;
import soda.nlu.Slot;

/** Four rooms' lights, a thermostat and a timer, which the sample model's intents drive. Times are in milliseconds. */
final class Home implements Serializable {
  static final List<String> INTENTS =
      Arrays.asList("turn_on", "turn_off", "set_light", "set_temperature", "set_timer", "cancel_timer");
  /** The first two are upstairs. */
  static final List<String> ROOMS = Arrays.asList("bedroom", "bathroom", "living_room", "kitchen");

  private static final long serialVersionUID = 1;
  private static final int DIM = 30;
  private static final int WARM_WHITE = 0xFFFFCB52;
  private static final double LONGEST_TIMER_SECONDS = 99 * 3600;
  private static final Map<String, Integer> COLORS = new HashMap<>();

  static {
    color(WARM_WHITE, "warm_white", "yellow", "gold");
    color(0xFFE9F2FF, "white", "cool_white", "daylight", "silver");
    color(0xFFFF5A4F, "red", "crimson");
    color(0xFFFF9A3C, "orange", "amber", "coral", "peach");
    color(0xFF4CD470, "green", "lime");
    color(0xFF35D0CF, "teal", "cyan");
    color(0xFF4C8DFF, "blue", "indigo");
    color(0xFFA974FF, "purple", "lavender");
    color(0xFFFF7AC3, "pink", "magenta");
  }

  final int[] brightness = {0, 0, 100, 0}; // percent, for each of ROOMS
  final int[] colors = {WARM_WHITE, WARM_WHITE, WARM_WHITE, WARM_WHITE};
  double temperature = 20;
  long timerLength; // 0 without a timer
  long timerEnd;

  /** Gives false, and changes nothing, for a command that this home cannot carry out. */
  boolean obey(Parse command, long now) {
    switch (String.valueOf(command.getIntent())) {
      case "turn_on":
        return light(command, 100, null);
      case "turn_off":
        return light(command, 0, null);
      case "set_light":
        return adjustLight(command);
      case "set_temperature":
        return heat(number(command, "temperature"));
      case "set_timer":
        return startTimer(number(command, "duration"), now);
      case "cancel_timer":
        timerLength = 0;
        return true;
      default:
        return false;
    }
  }

  /** Nobody heats a room to 45 °C, or cools it below 45 °F. */
  boolean isFahrenheit() {
    return temperature >= 45;
  }

  long timerLeft(long now) {
    return Math.max(0, Math.min(timerLength, timerEnd - now));
  }

  private boolean adjustLight(Parse command) {
    String colorName = value(command, "color");
    Integer color = COLORS.get(colorName);
    if (colorName != null && color == null) return false;
    Double percent = number(command, "brightness");
    if (percent != null) return light(command, (int) Math.max(0, Math.min(100, percent)), color);
    // The sample has one intent for dimmer and for brighter.
    boolean brighter = command.getText().toLowerCase(Locale.ROOT).contains("bright");
    return light(command, brighter || color != null ? 100 : DIM, color);
  }

  private boolean light(Parse command, int percent, Integer color) {
    String device = value(command, "device");
    if (device != null && !device.contains("light") && !device.contains("lamp")) return false;
    String place = value(command, "room");
    boolean found = false;
    for (int room = 0; room < ROOMS.size(); room++) {
      if (place != null && !place.equals(ROOMS.get(room)) && !place.equals(room < 2 ? "upstairs" : "downstairs")) continue;
      brightness[room] = percent;
      if (color != null) colors[room] = color;
      found = true;
    }
    return found;
  }

  private boolean heat(Double degrees) {
    if (degrees == null || degrees < 0 || degrees > 99) return false;
    temperature = degrees;
    return true;
  }

  private boolean startTimer(Double seconds, long now) {
    if (seconds == null || seconds < 1 || seconds > LONGEST_TIMER_SECONDS) return false;
    timerLength = Math.round(seconds * 1000);
    timerEnd = now + timerLength;
    return true;
  }

  private static String value(Parse command, String name) {
    Slot slot = command.getSlot(name);
    return slot == null ? null : slot.getValue().toLowerCase(Locale.ROOT).replace(' ', '_');
  }

  private static Double number(Parse command, String name) {
    Slot slot = command.getSlot(name);
    return slot == null || slot.getResolved() == null ? null : slot.getResolved().getNumber();
  }

  private static void color(int color, String... names) {
    for (String name : names) COLORS.put(name, color);
  }
}
