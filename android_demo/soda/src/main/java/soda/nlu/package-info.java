/** On-device intent and slot parsing. Start at {@link soda.nlu.Soda}. Only what is marked nullable may be null. */
@NullMarked
package soda.nlu;

import org.jspecify.annotations.NullMarked;
