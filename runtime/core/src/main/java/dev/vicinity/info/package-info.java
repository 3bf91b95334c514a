/** What streaming calls report. Only the runtime makes these records: a later release may add components to them. */
@NullMarked
package dev.vicinity.info;

import org.jspecify.annotations.NullMarked;
