//! The classes that take the place of those which are not on the class path.

use std::path::Path;

use crate::source::Program;
use crate::vocabulary::{JAVA_ABSENT, JAVA_QUANTITY};

const CLASSES: [(&str, &str); 2] = [
    (JAVA_ABSENT, include_str!("stand_ins/Absent.java")),
    (JAVA_QUANTITY, include_str!("stand_ins/Quantity.java")),
];

/// Adds those that lifted code names.
pub(super) fn add_to(program: &mut Program) {
    for (class, source) in CLASSES {
        if program.packages.as_mut().is_some_and(|packages| packages.remove(class)) {
            let file = Path::new("stand-ins").join(class.replace('.', "/")).with_extension("java");
            program.add(&file, source, Vec::new());
            let doubt = format!("millicore's own code stood in for {class}");
            program.doubts.extend((class != JAVA_ABSENT).then_some(doubt));
        }
    }
}
