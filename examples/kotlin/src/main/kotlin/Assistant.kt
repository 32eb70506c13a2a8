// assistant MODEL: reads sentences, asks for what their calls lack, and prints the calls.
import soda.nlu.Call
import soda.nlu.ParseOptions
import soda.nlu.Soda
import soda.nlu.SodaException
import java.io.File
import kotlin.system.exitProcess

fun main(arguments: Array<String>) {
    if (arguments.size != 1) fail("Give one model.soda.")
    try {
        Soda.fromFile(File(arguments[0])).use { soda -> generateSequence(::readlnOrNull).forEach(soda::obey) }
    } catch (refusal: SodaException) {
        fail(refusal.message)
    }
}

fun Soda.obey(sentence: String) {
    val first = parse(sentence)
    for (command in listOf(first) + first.then) {
        val call = command.call
        val arguments = call?.let(::complete)
        val ruledOut = command.slots.filter { it.isNegated }.joinToString("") { " but not ${it.value}" }
        println(if (arguments == null) "Not understood." else "${call.name}$arguments$ruledOut")
    }
}

/** The call's arguments, with an answer for each that is missing. Null if an answer does not give it. */
fun Soda.complete(call: Call): Map<String, Any?>? =
    call.arguments +
        call.missing.associateWith { name ->
            println("$name?")
            val asked = ParseOptions().withIntents(call.name).withExpect(name)
            val answer = parse(readlnOrNull() ?: return null, asked)
            answer.call?.arguments?.get(name) ?: return null
        }

fun fail(message: String?): Nothing {
    System.err.println(message)
    exitProcess(1)
}
