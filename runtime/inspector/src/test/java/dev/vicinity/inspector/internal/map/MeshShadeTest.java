package dev.vicinity.inspector.internal.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.FloorPolygon;
import dev.vicinity.inspector.internal.draw.Pen;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class MeshShadeTest {
    @Test
    void floorsAreTintedEvenlyAndTheGapsBetweenThemAreNot() {
        MapLens lens = new MapLens();
        lens.setFrame(100, 100, 1);
        lens.span(100);
        BufferedImage picture = new BufferedImage(100, 100, BufferedImage.TYPE_INT_ARGB);
        try (Pen pen = new Pen(picture, 1)) {
            MeshShade.draw(pen, lens, List.of(strip(-40, -10, 0), strip(10, 40, 0), strip(20, 40, 5)));
        }
        IntUnaryOperator colourAt = x -> picture.getRGB((int) lens.across(x), (int) lens.down(0));

        assertThat(colourAt.applyAsInt(0)).isZero();
        assertThat(colourAt.applyAsInt(-25)).isNotZero().isEqualTo(colourAt.applyAsInt(30));
    }

    private static FloorPolygon strip(double fromX, double toX, double y) {
        return new FloorPolygon(List.of(
                new Vector3d(fromX, y, -20),
                new Vector3d(fromX, y, 20),
                new Vector3d(toX, y, 20),
                new Vector3d(toX, y, -20)));
    }
}
