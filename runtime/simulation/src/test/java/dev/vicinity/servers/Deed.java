package dev.vicinity.servers;

/** One thing that a server's game has done. A change leaves its number in the entity's marks, so that the model can tell whether it has lasted. */
final class Deed {
    enum Kind {
        CREATE,
        CHANGE,
        DESTROY,
        TELL
    }

    enum Fate {
        /** Its server is well, and may have yet to store it. */
        PENDING,
        /** Its server has had the time for a checkpoint, or has stopped cleanly. */
        SAFE,
        /** Its server has died or was evicted before that. */
        DOUBTFUL
    }

    final int number;
    private final String mark;
    final Kind kind;
    final Thing thing;
    final ServerMachine server;

    /** 0 if its server had none. */
    final long run;

    final double time;
    Fate fate = Fate.PENDING;

    /** Where it has put the thing; null if it has left that. */
    Thing.Place place;

    /** The tell, the timer or the player's message that it answers; null for none. */
    String cause;

    /** The cause of the one change that must follow from it; null for none. */
    String promise;

    Deed(int number, Kind kind, Thing thing, ServerMachine server) {
        this.number = number;
        mark = " " + number + " ";
        this.kind = kind;
        this.thing = thing;
        this.server = server;
        run = server.hasRun() ? server.run : 0;
        time = server.rig.now();
    }

    /** Whether a thing that has these marks is from before it. */
    boolean isMissingFrom(String marks) {
        return kind == Kind.CHANGE ? !isIn(marks) : kind == Kind.DESTROY;
    }

    boolean isIn(String marks) {
        return marks.contains(mark);
    }

    @Override
    public String toString() {
        return kind + " " + number + " of " + thing + " on " + server + " at " + Math.round(time * 100) / 100.0 + " ("
                + fate + ")";
    }
}
