package dev.vicinity.internal.stream.memory;

/** A mesh, texture or shape that some cell needs, loaded or not. The marks are the numbers of plans. */
final class ArtPiece {
    /** The most that it has been seen to take, or to ask for. */
    long bytes;

    /** The last plan in which it was held, was held by a cell that can give way, was counted, and was known at all. */
    long heldIn;

    long ownedIn;
    long countedIn;
    long knownIn;

    /** How many authored proxies have it, in the plan {@link #proxiesIn}. */
    int proxies;

    long proxiesIn;
}
