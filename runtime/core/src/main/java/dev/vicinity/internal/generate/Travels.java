package dev.vicinity.internal.generate;

import java.util.Base64;
import java.util.List;

/**
 * Where a generator has made cells. A save keeps it, so that a later run finds the cell of any generated id in that save, however far off.
 *
 * @param box the least x and z of the squares that are searched, and then the greatest; or no numbers
 * @param districts the bits of {@link GeneratedIds}' filter, in Base64
 * @param mostEntities how many a square may hold
 */
public record Travels(List<Double> box, String districts, long mostEntities) {
    public static final Travels NONE = new Travels(List.of(), "", 0);

    /** Throws an {@link IllegalArgumentException} for what no generator gives. */
    public Travels {
        if ((!box.isEmpty() && box.size() != 4) || mostEntities > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a generator's travels make no sense");
        }
        byte[] unused = Base64.getDecoder().decode(districts);
    }
}
