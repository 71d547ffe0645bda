//! Stands in for k8s-openapi, whose `Quantity` holds its text and does nothing with it.

pub mod apimachinery {
    pub mod pkg {
        pub mod api {
            pub mod resource {
                #[derive(Clone, Debug, Default, Eq, PartialEq)]
                pub struct Quantity(pub String);
            }
        }
    }
}
