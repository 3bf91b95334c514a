package dev.vicinity.info;

import java.util.List;
import org.joml.Vector3dc;

/**
 * What one streaming step did.
 *
 * @param millis how long it took, any wait for the disk included and event callbacks left out
 * @param entities what it spent of the budget
 * @param wastedLoads cells that it let go half loaded, or began to load again within ten seconds of letting them go
 */
public record StepInfo(double millis, long entities, long wastedLoads, List<Landing> landings) {
    /**
     * A group that came to stand active, or was activated, by the name and the position of its root.
     *
     * @param distance in metres to the nearest source that holds its layer, across the ground unless that is stacked; infinite, with no name, if there is none
     */
    public record Landing(
            String layer, String key, String name, Vector3dc position, long entities, String source, double distance) {}
}
