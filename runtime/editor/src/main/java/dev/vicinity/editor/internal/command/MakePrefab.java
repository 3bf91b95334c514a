package dev.vicinity.editor.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.Records;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Writes the selection as a prefab, and makes it the first copy, under the ids that it had. Several entities get a new parent.
 * The file is the project's, like a model, so it stays if this is undone.
 *
 * @param file its path in the project. The ending may be left out
 */
public record MakePrefab(List<Long> ids, String file) implements Command {
    private static final String ENDING = ".prefab.json";

    /** What every system takes in a file's name. */
    private static final Pattern STEP =
            Pattern.compile("[^\\p{Cntrl}\\\\/:*?\"<>|. ][^\\p{Cntrl}\\\\/:*?\"<>|]*(?<![. ])");

    @Override
    public String applyTo(Draft draft) {
        String stem = file.strip().endsWith(ENDING)
                ? file.strip().substring(0, file.strip().length() - ENDING.length())
                : file.strip();
        if (!Arrays.stream(stem.split("/", -1)).allMatch(STEP.asMatchPredicate())) {
            throw new InputException(
                    "“" + file + "” cannot name a file in the project. Try a name such as prefabs/well");
        }
        if (!draft.level.project().getFileSystem().equals(FileSystems.getDefault())) {
            throw new InputException("a sample's files are inside the program, so no prefab can be added to them");
        }
        Path path = draft.level.project().resolve(stem + ENDING);
        if (Files.exists(path)) {
            throw new InputException(stem + ENDING + " is there already. Choose another name");
        }
        if (path.normalize().startsWith(draft.document.folder.normalize())) {
            throw new InputException("a prefab belongs in the project, and not in the map’s folder");
        }
        EntityNode root = gather(draft, stem.substring(stem.lastIndexOf('/') + 1));
        EntityRecord whole = Records.withOnGround(Records.withPrefab(root.record(), null), false)
                .withKey(null);
        Transform shape = whole.transform().withPosition(0, 0, 0).withRotation(new Quaterniond());
        write(path, draft.document.codec().writePrefab(whole.placed(shape), root.ids()));
        root.tree().forEach(node -> node.own = Records.withPrefab(node.own, null));
        root.own = Records.withPrefab(root.own, stem + ENDING);
        try {
            // This reads the file back, and refuses what the map could not have.
            draft.swaps();
        } catch (InputException e) {
            path.toFile().delete();
            throw e;
        }
        draft.select(List.of(root));
        return "Made the prefab " + stem + ENDING;
    }

    /** Has copies no longer follow their prefabs. */
    public record Unpack(List<Long> ids) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            nodes.forEach(node -> node.own = Records.withPrefab(node.own, null));
            return "Unpacked " + Draft.describe(nodes);
        }
    }

    private EntityNode gather(Draft draft, String name) {
        List<EntityNode> tops = draft.tops(ids);
        if (tops.size() == 1) {
            return tops.get(0);
        }
        Vector3d middle = new Vector3d();
        tops.forEach(top -> middle.add(top.world().position()));
        middle.div(tops.size());
        boolean onGround = tops.stream().anyMatch(top -> Records.isOnGround(top.root().own));
        double lowest = tops.stream()
                .mapToDouble(top -> top.world().y() - top.footing(top.world()))
                .min()
                .orElseThrow();
        EntityNode root = draft.add(
                Records.withOnGround(EntityRecord.named(name), onGround),
                tops.get(0).layer());
        root.setWorld(Transform.IDENTITY.withPosition(
                middle.x, onGround ? draft.level.floorAt(middle.x, middle.z) : lowest, middle.z));
        for (EntityNode top : tops) {
            // Each goes on following the ground by itself, so that a copy on a slope has none in the air.
            boolean follows = Records.isOnGround(top.own);
            Hierarchy.move(top, root);
            top.setOnGround(follows);
        }
        return root;
    }

    private static void write(Path path, String text) {
        try {
            ExportFolder.replace(path, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
