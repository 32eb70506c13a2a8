package soda.nlu.demo;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import soda.nlu.Parse;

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

  /** The slot that the home must ask for before it can obey, or null. */
  static String lacking(Command command) {
    switch (String.valueOf(command.name)) {
      case "set_light":
        return isUnclearHowBright(command) ? "brightness" : null;
      case "set_temperature":
        return command.number("temperature") == null ? "temperature" : null;
      case "set_timer":
        return command.number("duration") == null ? "duration" : null;
      default:
        return null;
    }
  }

  /** Gives false, and changes nothing, for a command that this home cannot carry out. */
  boolean obey(Command command, long now) {
    switch (String.valueOf(command.name)) {
      case "turn_on":
        return light(command, 100, null);
      case "turn_off":
        return light(command, 0, null);
      case "set_light":
        return adjustLight(command);
      case "set_temperature":
        return heat(command.number("temperature"));
      case "set_timer":
        return startTimer(command.number("duration"), now);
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

  private boolean adjustLight(Command command) {
    List<String> colorNames = values(command, "color", false);
    Integer color = colorNames.size() == 1 ? COLORS.get(colorNames.get(0)) : null;
    if (!colorNames.isEmpty() && color == null) return false;
    Double percent = command.number("brightness");
    if (percent != null) return light(command, (int) Math.max(0, Math.min(100, percent)), color);
    return light(command, saysBrighter(command) || color != null ? 100 : DIM, color);
  }

  private boolean light(Command command, int percent, Integer color) {
    if (!values(command, "device", false).stream().allMatch(Home::isLight)) return false;
    if (values(command, "device", true).stream().anyMatch(Home::isLight)) return false;
    List<String> wanted = values(command, "room", false);
    List<String> ruledOut = values(command, "room", true);
    boolean found = false;
    for (int room = 0; room < ROOMS.size(); room++) {
      if (isAmong(ruledOut, room) || !wanted.isEmpty() && !isAmong(wanted, room)) continue;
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

  private static boolean isLight(String device) {
    return device.contains("light") || device.contains("lamp");
  }

  private static boolean isAmong(List<String> places, int room) {
    return places.contains(ROOMS.get(room)) || places.contains(room < 2 ? "upstairs" : "downstairs");
  }

  /** The sample has one intent for dimmer and for brighter. */
  private static boolean saysBrighter(Command command) {
    return command.sentence.getText().toLowerCase(Locale.ROOT).contains("bright");
  }

  /** In "dim the kitchen and brighten the bedroom", nothing tells which command has the word. */
  private static boolean isUnclearHowBright(Command command) {
    if (command.number("brightness") != null || command.arguments.containsKey("color")) return false;
    List<Parse> parts = Command.partsOf(command.sentence);
    return saysBrighter(command) && parts.stream().filter(part -> command.name.equals(part.getIntent())).count() > 1;
  }

  private static List<String> values(Command command, String slot, boolean negated) {
    List<String> values = new ArrayList<>();
    for (String value : command.values(slot, negated)) values.add(value.toLowerCase(Locale.ROOT).replace(' ', '_'));
    return values;
  }

  private static void color(int color, String... names) {
    for (String name : names) COLORS.put(name, color);
  }
}
