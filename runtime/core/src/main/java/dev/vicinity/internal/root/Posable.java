package dev.vicinity.internal.root;

/** A node whose model the game cannot reach, so that a control in it which is off stays so while it is posed. */
public interface Posable {
    /** Whoever changes the answer must tell {@link SceneRoot#posingChanged}. */
    boolean isPosed();
}
