package soda.nlu.demo;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import soda.nlu.Parse;
import soda.nlu.ParseOptions;
import soda.nlu.SlotLabel;
import soda.nlu.Soda;

/** Turns sentences into whole commands, in the order said. One that lacks an argument waits for the user's answer. */
final class Conversation {
  private final Soda soda;
  private final Deque<Command> waiting = new ArrayDeque<>();

  Conversation(Soda soda) {
    this.soda = soda;
  }

  /** The command that the open question is about, or null. */
  Command asking() {
    return waiting.peek();
  }

  /** The parameter to ask for, or null if the command is whole. */
  String lacking(Command command) {
    if (!command.missing.isEmpty()) return command.missing.get(0);
    // A model that was not trained from functions requires nothing, so the app knows for itself what it needs.
    String needed = Home.lacking(command);
    for (SlotLabel slot : soda.getSlots()) {
      if (slot.getName().equals(needed)) return needed;
    }
    return null;
  }

  /** Reads the text as the answer to the open question if it is one, and else as a new sentence. Changes nothing. */
  Parse parse(String text) {
    Parse answer = answer(text);
    return answer == null ? soda.parse(text) : answer;
  }

  /** Gives the commands that are now whole. A new command ends the open question, and anything else leaves it open. */
  List<Command> hear(String text) {
    Parse answer = answer(text);
    if (answer != null) {
      waiting.push(waiting.pop().with(answer.getCall()));
    } else {
      begin(soda.parse(text));
    }
    List<Command> whole = new ArrayList<>();
    while (!waiting.isEmpty() && lacking(waiting.peek()) == null) whole.add(waiting.pop());
    return whole;
  }

  void cancel() {
    waiting.clear();
  }

  private void begin(Parse sentence) {
    List<Parse> parts = Command.partsOf(sentence);
    if (asking() != null && parts.stream().allMatch(part -> part.getIntent() == null)) return;
    waiting.clear();
    for (Parse part : parts) waiting.add(Command.of(sentence, part));
  }

  /** Null unless the text gives just what was asked for. */
  private Parse answer(String text) {
    Command command = asking();
    if (command == null) return null;
    String asked = lacking(command);
    ParseOptions expecting = new ParseOptions().withExpect(asked);
    // Held to one intent, the model could take a part of another command for the answer.
    if (soda.parse(text, expecting).getSlot(asked) == null) return null;
    Parse answer = soda.parse(text, expecting.withIntents(command.name));
    if (answer.getCall() == null || !answer.getThen().isEmpty()) return null;
    return asked.equals(lacking(command.with(answer.getCall()))) ? null : answer;
  }
}
