package dev.vicinity.network.internal.database;

import dev.vicinity.internal.space.CellKey;
import java.util.List;
import java.util.Map;

/**
 * All that one server has changed up to the end of a tick. It is stored whole or not at all.
 *
 * @param number rises with each batch of a run, so that one which is sent twice is stored once
 * @param fences of the shards that it writes to or gives away
 * @param gives the run that is to have each of some shards; 0 for any
 * @param handled the mail whose effects are in it
 * @param forwarded the tells whose entities are not here after all, each with the shard to try if none is known to have the entity
 */
public record Batch(
        long run,
        long number,
        Map<CellKey, Long> fences,
        Content content,
        List<Long> goneTrees,
        List<Mail> sent,
        List<Long> handled,
        List<Mail> forwarded,
        Map<CellKey, Long> gives) {}
