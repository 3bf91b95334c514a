package dev.vicinity.patch;

import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a menu of slots needs of a save.
 *
 * @param data the game's own. A handle in it leads to an entity only if that is baked or generated, or the save is of this run
 * @param contentHash that of the world it was made in; null if none was open
 * @param fits whether a restore would accept it now
 * @param patched whether it is of an earlier release of the open world
 * @param reason why it does not fit
 */
public record SaveInfo(
        @Nullable Table data,
        @Nullable String contentHash,
        boolean fits,
        boolean patched,
        @Nullable String reason) {}
