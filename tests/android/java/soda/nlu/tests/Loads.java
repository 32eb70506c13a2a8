package soda.nlu.tests;

import java.io.File;
import soda.nlu.Soda;
import soda.nlu.SodaException;

/** Loads MODEL...: prints, for each, what it makes of a sentence, or the exception. */
public final class Loads {
  public static void main(String[] models) {
    for (String model : models) {
      try (Soda soda = Soda.fromFile(new File(model))) {
        System.out.println(soda.parse("call Mum").getIntent());
      } catch (SodaException refusal) {
        System.out.println(refusal.toString().replace('\n', ' '));
      }
    }
  }
}
