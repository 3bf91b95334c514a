package dev.vicinity.internal.upload;

/** One buffer or image on its way to the card in slices. Until the last, jME still takes it to need sending whole. */
interface Transfer {
    /** The fewest bytes that the next call of {@link #send} can do with. */
    long leastBytes();

    /** Sends at least {@link #leastBytes}, and up to so many. Returns how many it sent. */
    long send(long most);

    boolean isDone();

    /** False once the card has lost what was sent so far, as when the context is made anew. */
    boolean isIntact();
}
