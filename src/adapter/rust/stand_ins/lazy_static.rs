//! Stands in for lazy_static.

#[macro_export]
macro_rules! lazy_static {
    ($($(#[$attribute:meta])* $visible:vis static ref $name:ident: $kind:ty = $value:expr;)*) => {$(
        $(#[$attribute])*
        $visible static $name: ::std::sync::LazyLock<$kind> = ::std::sync::LazyLock::new(|| $value);
    )*};
}
