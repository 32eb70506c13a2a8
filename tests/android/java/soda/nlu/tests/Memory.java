package soda.nlu.tests;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import soda.nlu.Soda;
import soda.nlu.ValueList;

/** Memory MODEL PARSES LOADS: prints the process's resident kilobytes after each tenth of the parses, then of the loads. */
public final class Memory {
  private static final List<String> SENTENCES = List.of("call Mum", "stop", "dim the lamp", "timer for ten minutes", "");

  public static void main(String[] arguments) throws IOException {
    File model = new File(arguments[0]);
    try (Soda soda = Soda.fromFile(model)) {
      watch(Integer.parseInt(arguments[1]), i -> soda.parse(SENTENCES.get(i % SENTENCES.size())));
    }
    watch(
        Integer.parseInt(arguments[2]),
        i -> {
          try (Soda soda = Soda.fromFile(model);
              Soda listed = soda.withValues(ValueList.of("contact", List.of("Mum")))) {
            listed.parse("call Mum");
          }
        });
  }

  private static void watch(int count, IntConsumer step) throws IOException {
    List<Integer> resident = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      step.accept(i);
      if (i % (count / 10) != 0) continue;
      for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
        if (line.startsWith("VmRSS:")) resident.add(Integer.parseInt(line.replaceAll("\\D", "")));
      }
    }
    System.out.println(resident);
  }
}
