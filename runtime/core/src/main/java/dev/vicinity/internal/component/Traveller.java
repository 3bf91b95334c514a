package dev.vicinity.internal.component;

import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/** The traits of a type that takes its entity somewhere, so that a group whose root has it goes on while it is away. */
public interface Traveller extends TypeTraits {
    /**
     * Where an entity is going: to a place, or to another entity.
     *
     * @param y not a number if the place is on the ground
     * @param speed in metres a second across the ground, above 0
     */
    record Course(@Nullable EntityRef target, double x, double y, double z, double speed) {}

    /** How far from another entity, in metres across the ground, counts as having reached it. */
    double REACH = 1.5;

    /** How far short of another entity a way to it ends. It is within reach, so that one that moves can be caught. */
    double STOP_SHORT = 1;

    /** The event that an entity's scripts get at the end of its way. */
    String ARRIVED = "arrived";

    /** Null if it is going nowhere. */
    @Nullable
    Course course(Table fields);

    /** The fields of one that is on its way. */
    Table underWay(Table fields);

    /** The fields of one that has arrived, and so has no course. */
    Table arrived(Table fields);

    /** The fields of one whose target exists no more, and that has no course either. */
    Table lost(Table fields);
}
