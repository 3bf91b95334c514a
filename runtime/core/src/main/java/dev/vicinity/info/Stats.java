package dev.vicinity.info;

/**
 * What the store holds and how much of it stands. Proxies are counted apart from content.
 *
 * @param cells cells that hold a group, once per layer
 * @param cellsResident those of them in the state {@link CellState#RESIDENT}
 * @param bytesStored the sum of each group's size when it was last encoded
 * @param bytesResident the same sum over standing groups
 * @param entitiesProxy standing entities of proxies
 * @param bytesProxy the encoded size of all proxies, standing or not
 * @param pending cells with work due, as of the last step's sources
 * @param failed cells that could not be read
 * @param spawned the running total of content entities that steps raised
 * @param released the running total of content entities that steps released
 * @param entitiesActive those of {@code entitiesResident} that are drawn and updated
 * @param bytesArt the meshes, textures and collision shapes that are loaded, as decoded, those in the cache included
 * @param models the distinct models among them
 */
public record Stats(
        long cells,
        long cellsResident,
        long groups,
        long groupsResident,
        long entitiesTotal,
        long entitiesResident,
        long bytesStored,
        long bytesResident,
        long proxies,
        long proxiesResident,
        long entitiesProxy,
        long bytesProxy,
        long sources,
        long pending,
        long failed,
        long spawned,
        long released,
        long entitiesActive,
        long bytesArt,
        long models) {}
