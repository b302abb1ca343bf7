//! The cultures of `planet`. The words are invented, and in ASCII so that a console's font has them.

use crate::blueprint::Culture;

/// It also names the places of a blueprint that has no cultures.
pub(crate) const VALE: Culture = Culture {
    name: "vale",
    words: "Ash-mere Bram-wick Cal-der-ford Dun-holt El-der-combe Fern-stead Gor-ley Hart-well \
            I-vel-ton Kes-ling-by Lark-den Mar-low-gate Nor-bury Oak-hurst Pen-nock Quar-rel \
            Red-marsh Sel-worth Thorn-field Ul-ver-stow Wick-ham Yar-dale Ald-cott Bex-moor \
            Cran-brook Dar-ring-shaw Fal-mont Hol-wen Lin-croft Mel-bourn Ock-ridge Rook-haven \
            Stan-wold Tam-sey Wen-thorpe Wil-len-bridge",
    patterns: [
        "",
        "River {}\n{} Water",
        "{} Fells\n{} Mountains",
        "{} Sea\nSea of {}",
        "{} Barrow\n{} Crypt",
        "",
    ],
};

const FJELL: Culture = Culture {
    name: "fjell",
    words: "As-ke-vik Bjar-nes Dran-gard Eld-heim Fros-ta Grim-stad Hal-dor Is-ke-dal Jor-vang \
            Kval-sund Lyn-ge-by Myr-holm Nid-rum Or-me-lund Ran-skog Skar-voll Tor-sa-ker Ulv-mark \
            Val-gren Yng-var Brin-fors Dag-ny Fen-ri-borg Gud-run Hrim-tun Kol-strand Lod-brek \
            Mun-kel Ost-havn Rav-ne-berg Sig-mo Svar-ting Thrud-nir Vin-drup",
    patterns: [
        "",
        "{} River\n{} Elv",
        "{} Peaks\n{} Fjell",
        "{} Sea\n{} Deep",
        "{} Howe\nHalls of {}",
        "",
    ],
};

const SARAI: Culture = Culture {
    name: "sarai",
    words: "Ak-ha-rim Bah-ri-ya Dar-ma-sheh Es-fa-ran Fer-zin Gha-zir Ha-mu-dan Is-ta-bad Ja-lil \
            Kha-ra-kand Lah-mun Mar-qa-desh No-di-ra Or-muz Qa-sim Ra-sha-pur Sa-mar Ta-bi-ris \
            Ur-zekh Ya-zeed Za-hu-ret An-mi-raj Bu-sir Dza-ri Ke-shan Mu-ha-lat Ne-fud Sha-du-lah \
            Su-wa-kin Te-mur Wa-ziq Zu-bay-da",
    patterns: [
        "",
        "{} River\nWadi {}",
        "Jebel {}\n{} Heights",
        "Gulf of {}\nSea of {}",
        "Tomb of {}\nVault of {}",
        "",
    ],
};

const LUMEN: Culture = Culture {
    name: "lumen",
    words: "Al-ve-ra Bel-lan-to Cor-vi-na Do-ren-za Es-tel-mo Fio-ra-ne Gal-dio I-se-lia Lu-cer-no \
            Mon-ta-ro Ne-vi-sa Or-sel-la Pa-lo-ma Quin-ces Ro-val-do San-te-ri Tor-mi-ne Um-bre-ta \
            Val-do-ria Ver-san Ar-gen-te Cas-ti-vo Fal-co-ne Lor-na Mi-ran-te Pel-dral Ri-va-les \
            Sol-ven-tia Ta-ves Vi-ga-ro",
    patterns: [
        "{}\n{}\n{}\n{}\nSan {}",
        "Rio {}\n{} River",
        "Sierra {}\n{} Range",
        "Mare {}\nSea of {}",
        "{} Catacombs\n{} Grotto",
        "",
    ],
};

const MOANI: Culture = Culture {
    name: "moani",
    words: "A-ha-lu E-we-na Fa-nu-a Ha-le-mo I-ka-ri Ku-ha-wai Ko-ro-ma La-ni-ko Ma-ru-tu Mo-a-ra \
            Na-lu Nu-ku-hi O-ma-ki Pe-hi-no Po-no-le Ra-ngi Ro-tu-me Ta-ha-ni Te-wa Ti-ko-pa \
            U-ve-lo Va-ni-ru Wai-mu-re Hi-va Ki-ri-ta Lo-fa Mau-li Ne-hu Tu-a-mi Whe-ro",
    patterns: [
        "",
        "{} River\nAwa {}",
        "{} Ridge\n{} Mountains",
        "{} Sea\n{} Waters",
        "{} Hollow\nCaves of {}",
        "",
    ],
};

pub(super) const ALL: &[Culture] = &[VALE, FJELL, SARAI, LUMEN, MOANI];
