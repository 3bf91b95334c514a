package dev.vicinity.player;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.vicinity");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theRuntimeKnowsNothingOfLua() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.vicinity",
                        "dev.vicinity.record..",
                        "dev.vicinity.option..",
                        "dev.vicinity.info..",
                        "dev.vicinity.inspector..",
                        "dev.vicinity.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.luaj..", "dev.vicinity.lua..")
                .check(PRODUCT);
    }
}
