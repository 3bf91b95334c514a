package dev.vicinity.patch;

import dev.vicinity.record.EntityRecord;
import java.util.List;

/**
 * Where a save and a later release of its world were at odds.
 *
 * @param from the content hash of the world that the save was made in
 * @param to that of the open world
 * @param conflicts the properties that the player and the patch changed to different values
 * @param dropped what the player had changed and the patch has taken away, as it was saved and at its place in the world
 */
public record PatchReport(String from, String to, List<Conflict> conflicts, List<EntityRecord> dropped) {}
