package dev.vicinity.info;

/** Why a component stops. */
public enum StopReason {
    /** Its group is about to be stored, or its proxy taken down. It starts again on return. */
    RELEASED,
    /** Its entity is being destroyed, or it is being removed from it. */
    DESTROYED
}
