use macroquad::color::Color;

pub const INK: Color = Color::from_hex(0x0b_0a10);
pub const PANEL: Color = Color::from_hex(0x1c_1a20);
pub const PANEL_LIT: Color = Color::from_hex(0x3d_3120);
pub const EMPTY: Color = Color::from_hex(0x3a_333f);
pub const TEXT: Color = Color::from_hex(0xea_dfc4);
pub const MUTED: Color = Color::from_hex(0xa3_9c8c);
pub const FRAME: Color = Color::from_hex(0x7a_6238);
/// Selection and AP.
pub const GOLD: Color = Color::from_hex(0xff_c861);
/// Where the keyboard is.
pub const FOCUS: Color = Color::from_hex(0xff_ffff);
pub const HP: Color = Color::from_hex(0xe5_483c);
/// Harm, where it must be read as text.
pub const HURT: Color = Color::from_hex(0xff_978a);
pub const GOOD: Color = Color::from_hex(0xb4_e0a0);
pub const SANITY: Color = Color::from_hex(0x6c_c4ec);
pub const FIRE: Color = Color::from_hex(0xf8_8a28);
pub const ICHOR: Color = Color::from_hex(0x8c_f070);
/// Ground that a delayed attack has marked, and nothing else.
pub const MARKED: Color = Color::from_hex(0xff_6fae);
/// Omens, and nothing else.
pub const OMEN: Color = Color::from_hex(0xc7_92ff);
pub const OMEN_DARK: Color = Color::from_hex(0x2a_1445);
pub const MONSTER: Color = Color::from_hex(0x54_d0b4);
pub const NIGHT: Color = Color::from_hex(0x9a_a8c0);
pub const LAMPLIGHT: Color = Color::from_hex(0xff_c878);
